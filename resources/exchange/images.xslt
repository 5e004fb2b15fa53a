<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <!-- The current image's address: a lazy source, else src, else the largest of a source set. -->
  <xsl:template name="image-address">
    <xsl:param name="sources" select="parent::picture//source"/>
    <xsl:variable name="own"><xsl:call-template name="own-address"/></xsl:variable>
    <xsl:value-of select="$own"/>
    <xsl:for-each select="$sources[1][not(string($own))]">
      <xsl:call-template name="image-address"><xsl:with-param name="sources" select="$sources[position() > 1]"/></xsl:call-template>
    </xsl:for-each>
  </xsl:template>
  <xsl:template name="own-address">
    <xsl:param name="names" select="'%SOURCES% '"/>
    <xsl:variable name="attribute" select="substring-before($names, ' ')"/>
    <xsl:variable name="address">
      <xsl:for-each select="@*[name() = $attribute]">
        <xsl:choose>
          <xsl:when test="contains($attribute, 'srcset')">
            <xsl:call-template name="largest-source"><xsl:with-param name="set" select="normalize-space()"/></xsl:call-template>
          </xsl:when>
          <xsl:otherwise><xsl:call-template name="trimmed"><xsl:with-param name="text" select="."/></xsl:call-template></xsl:otherwise>
        </xsl:choose>
      </xsl:for-each>
    </xsl:variable>
    <xsl:choose>
      <xsl:when test="string($address) and not(starts-with($address, 'data:'))"><xsl:value-of select="$address"/></xsl:when>
      <xsl:when test="$attribute">
        <xsl:call-template name="own-address"><xsl:with-param name="names" select="substring-after($names, ' ')"/></xsl:call-template>
      </xsl:when>
    </xsl:choose>
  </xsl:template>

  <!-- An address may hold commas, but ends at white space. -->
  <xsl:template name="largest-source">
    <xsl:param name="set"/>
    <xsl:param name="best"/>
    <xsl:param name="size" select="-1"/>
    <xsl:variable name="word" select="substring-before(concat($set, ' '), ' ')"/>
    <xsl:variable name="bare" select="substring($word, string-length($word)) = ','"/>
    <xsl:variable name="address" select="substring($word, 1, string-length($word) - $bare)"/>
    <xsl:variable name="rest" select="substring($set, string-length($address) + 1)"/>
    <xsl:variable name="written" select="translate(substring-before(concat($rest, ','), ','), 'wx ', '')"/>
    <xsl:variable name="own" select="number(concat($written, substring('1', 1, not($written))))"/>
    <xsl:variable name="better" select="$address and $own > $size and not(starts-with($address, 'data:'))"/>
    <xsl:choose>
      <xsl:when test="not($set)"><xsl:value-of select="$best"/></xsl:when>
      <xsl:when test="$better">
        <xsl:call-template name="largest-source">
          <xsl:with-param name="set" select="normalize-space(substring-after($rest, ','))"/>
          <xsl:with-param name="best" select="$address"/>
          <xsl:with-param name="size" select="$own"/>
        </xsl:call-template>
      </xsl:when>
      <xsl:otherwise>
        <xsl:call-template name="largest-source">
          <xsl:with-param name="set" select="normalize-space(substring-after($rest, ','))"/>
          <xsl:with-param name="best" select="$best"/>
          <xsl:with-param name="size" select="$size"/>
        </xsl:call-template>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>
</xsl:stylesheet>
